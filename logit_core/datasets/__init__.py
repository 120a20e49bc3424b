"""Small data sets for the lessons: seeded synthetic ones, and real ones (see CREDITS.md)."""

from logit_core.datasets.dataset import Dataset
from logit_core.datasets.real import BUNDLED, bundled_file, cancer, challenger, iris, penguins
from logit_core.datasets.synthetic import blobs, overlap, ring, students, students_with_habits

__all__ = [
    "BUNDLED",
    "Dataset",
    "blobs",
    "bundled_file",
    "cancer",
    "challenger",
    "iris",
    "overlap",
    "penguins",
    "ring",
    "students",
    "students_with_habits",
]
