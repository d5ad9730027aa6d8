import re
from dataclasses import dataclass, field

VARIABLE_PREFIXES = {"responses": "OPENAI", "chat": "OPENAI", "messages": "ANTHROPIC"}
SECRET_VARIABLES = ["OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"]
# These keys are placeholders for a local server. Redacting one would corrupt ordinary text.
PLACEHOLDER_PATTERN = re.compile(r".{0,5}|ollama|lm-studio|not-needed")


class SetupError(Exception):
    """A problem that the user can fix. main.py prints its message without a traceback."""


@dataclass(frozen=True)
class Settings:
    api: str
    prefix: str
    model: str
    base_url: str | None
    context_window: int | None
    max_output_tokens: int | None
    temperature: float | None
    max_turns: int
    api_key: str | None = field(repr=False)
    secrets: list[str] = field(repr=False)

    def redact_secrets(self, text):
        for secret in self.secrets:
            text = text.replace(secret, "[redacted]")
        return text


def parse_positive_integer(name, text):
    if not text:
        return None
    if not re.fullmatch(r"[1-9][0-9]*", text.strip()):
        raise SetupError(f'{name} must be a positive integer, not "{text}".')
    return int(text)


def parse_temperature(text):
    if not text:
        return None
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", text.strip()):
        raise SetupError(f'TEMPERATURE must be a number such as 0.2, not "{text}".')
    return float(text)


def select_api(environment):
    if api := environment.get("AGENT_API"):
        if api not in VARIABLE_PREFIXES:
            raise SetupError(f'AGENT_API must be responses, messages or chat, not "{api}".')
        return api
    if environment.get("OPENAI_MODEL") and environment.get("ANTHROPIC_MODEL"):
        raise SetupError(
            "OPENAI_MODEL and ANTHROPIC_MODEL are both set, so set AGENT_API to responses, messages or chat."
        )
    if environment.get("ANTHROPIC_MODEL"):
        return "messages"
    if not environment.get("OPENAI_MODEL"):
        raise SetupError("Set OPENAI_MODEL or ANTHROPIC_MODEL to the name of a model.")
    return "chat" if environment.get("OPENAI_BASE_URL") else "responses"


def read_settings(environment):
    """Deletes the keys from `environment`, so that no command inherits them."""
    api = select_api(environment)
    prefix = VARIABLE_PREFIXES[api]
    model, api_key, base_url = (
        environment.get(f"{prefix}_{suffix}", "").strip() or None for suffix in ("MODEL", "API_KEY", "BASE_URL")
    )
    if not model:
        raise SetupError(f"Set {prefix}_MODEL to the name of a model.")
    if not api_key and not base_url:
        raise SetupError(f"Set {prefix}_API_KEY to your key, or {prefix}_BASE_URL to a local server.")
    if base_url and not re.match(r"https?://[^/]", base_url, re.IGNORECASE):
        raise SetupError(f"{prefix}_BASE_URL must be a URL that starts with http:// or https://.")
    if not base_url:
        # The SDKs would use an empty variable as the base URL.
        environment.pop(f"{prefix}_BASE_URL", None)
    keys = [environment.pop(name, "").strip() for name in SECRET_VARIABLES]
    return Settings(
        api=api,
        prefix=prefix,
        model=model,
        base_url=base_url,
        context_window=parse_positive_integer("CONTEXT_WINDOW", environment.get("CONTEXT_WINDOW")),
        max_output_tokens=parse_positive_integer("MAX_OUTPUT_TOKENS", environment.get("MAX_OUTPUT_TOKENS")),
        temperature=parse_temperature(environment.get("TEMPERATURE")),
        max_turns=parse_positive_integer("MAX_TURNS", environment.get("MAX_TURNS")) or 30,
        api_key=api_key,
        secrets=[key for key in keys if not PLACEHOLDER_PATTERN.fullmatch(key)],
    )
