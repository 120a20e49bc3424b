"""What a fit by scikit-learn takes from the rest of the process."""

from sklearn.linear_model import LogisticRegression
from threadpoolctl import ThreadpoolController

from logit_core import scikit


def test_a_fit_uses_one_blas_thread_and_leaves_the_setting_as_it_was(monkeypatch):
    blas, during = ThreadpoolController().select(user_api="blas"), []
    real_fit = LogisticRegression.fit

    def watched_fit(model, X, y):
        during.extend(library["num_threads"] for library in blas.info())
        return real_fit(model, X, y)

    monkeypatch.setattr(LogisticRegression, "fit", watched_fit)
    with blas.limit(limits=2):
        scikit.fit(scikit.Experiment("iris", scikit.Parameters()))
        assert {library["num_threads"] for library in blas.info()} == {2}
    assert set(during) == {1}
