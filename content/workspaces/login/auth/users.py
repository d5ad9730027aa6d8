from auth.passwords import digest

EMAIL = "reader@example.com"
USERS = {EMAIL: {"email": EMAIL, "digest": digest(EMAIL, "tea")}}
