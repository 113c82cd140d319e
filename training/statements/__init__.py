"""Make the model that reads statements: rules over dependency parses teach a small recurrent network.

`clauses`, `phrases` and `surface` are the rules, which draw on `words` and `syntax`. `labels` ties their claims to
mentions, `templates` adds rare constructions, and `examples` lays all out for `network`, the student.
"""
