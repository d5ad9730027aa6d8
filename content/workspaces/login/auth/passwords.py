from hashlib import pbkdf2_hmac


def digest(email, password):
    """The salt is the address exactly as it was stored."""
    salt = email.encode()
    return pbkdf2_hmac("sha256", password.encode(), salt, 1000)
