from django.utils.deprecation import MiddlewareMixin


class ParticipantMiddleware(MiddlewareMixin):
    pass
