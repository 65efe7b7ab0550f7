"""The mock interview. The scripts hold the interviewer's answers: look only if you mean to."""
