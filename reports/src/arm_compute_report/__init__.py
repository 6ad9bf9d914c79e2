"""Reports, regression verdicts and history for test and benchmark logs."""
