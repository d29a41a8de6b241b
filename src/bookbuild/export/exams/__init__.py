"""Worksheets and exams. docs/teaching.md describes the command and its file."""
