lazy from apis.chat import ChatApi
lazy from apis.messages import MessagesApi
lazy from apis.responses import ResponsesApi


def create_api(settings):
    if settings.api == "messages":
        return MessagesApi(settings)
    return ResponsesApi(settings) if settings.api == "responses" else ChatApi(settings)
