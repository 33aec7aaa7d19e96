"""Each module gives CASES: by public name, what the survey cannot guess about a function."""
