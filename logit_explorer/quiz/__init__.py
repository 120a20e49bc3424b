"""The quiz page: practice, tests, progress, and a lecturer's wall and worksheet."""
