"""The built-in lecture's file. Its slides have no words of their own, so it suits any language."""

FILE = """{
  "format": "logit-explorer-lecture",
  "version": 1,
  "title": "Logistic regression in 45 minutes",
  "slides": [
    {"link": "/?v=2&step=3"},
    {"link": "/?v=2&step=4"},
    {"link": "/?v=2&step=5"},
    {"link": "/outliers?v=2&step=1"},
    {"link": "/outliers?v=2&step=2"},
    {"link": "/odds?v=2&step=2"},
    {"link": "/odds?v=2&step=3"},
    {"link": "/odds?v=2&step=6"},
    {"link": "/odds?v=2&step=7"},
    {"link": "/sigmoid?v=2&step=2"},
    {"link": "/sigmoid?v=2&step=3"},
    {"link": "/boundary?v=2&step=1"},
    {"link": "/boundary?v=2&step=2"},
    {"link": "/boundary?v=2&step=11b"},
    {"link": "/training?v=2&step=1"},
    {"link": "/training?v=2&step=2"},
    {"link": "/training?v=2&step=3"},
    {"link": "/training?v=2&step=4"},
    {"link": "/overfit?v=2&step=5"},
    {"link": "/overfit?v=2&step=6"},
    {"link": "/quiz?v=2&seed=1&count=3&question=1"},
    {"link": "/quiz?v=2&seed=1&count=3&question=2"},
    {"link": "/quiz?v=2&seed=1&count=3&question=3"}
  ]
}
"""
