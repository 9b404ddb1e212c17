"""Cards: the questions, such as a called roll, that wait on the table for someone's answer."""
