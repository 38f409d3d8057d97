from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import PageQuery, asked_rows, page_of, validated
from conferences import ties
from conferences.access import attendee_of, talk_for
from conferences.api import shapes
from conferences.pictures.talks import talk_pictures
from conferences.tuning.queries import TalkQuery, talk_tuner


class RankedTalkSerializer(shapes.TalkSerializer, shapes.Scored):
    pass


class TalkDetailSerializer(shapes.TalkSerializer):
    attending = shapes.NamedSerializer(many=True, help_text="Listed people who bookmarked it.")
    why = shapes.PictureSerializer(many=True)


@extend_schema(
    operation_id="conferences_papers_list",
    parameters=[TalkQuery, PageQuery],
    responses=page_of(RankedTalkSerializer, sliders=shapes.SLIDERS, gaps=shapes.GAPS),
)
@api_view(["GET"])
def ranked_talks(request: Request, slug: str) -> Response:
    """Paper Tuner: the programme's talks, best first."""
    me, asked = attendee_of(request, slug), validated(TalkQuery, request.query_params)
    tuner = talk_tuner(me, asked)
    count, ranked = tuner.page(asked_rows(request), asked["q"], asked["show"])
    results = [
        shapes.talk_json(talk, me.conference, talk.pk in tuner.bookmarked)
        | {"score": score, "parts": parts}
        for talk, score, parts in ranked
    ]
    return Response(shapes.ranked_json(tuner, count, results))


@extend_schema(parameters=[TalkQuery], responses=TalkDetailSerializer)
@api_view(["GET"])
def talk(request: Request, slug: str, id: int) -> Response:
    """One talk, who plans to attend it, and each source's reason for its score."""
    me = attendee_of(request, slug)
    talk, tuner = talk_for(me, id), talk_tuner(me, validated(TalkQuery, request.query_params))
    attending = list(ties.planning_to_attend(talk).values("id", "name"))
    details = {"attending": attending, "why": talk_pictures(tuner, talk)}
    return Response(shapes.talk_json(talk, me.conference, id in tuner.bookmarked) | details)


@extend_schema(request=shapes.Switch, responses=shapes.TalkSerializer)
@api_view(["POST"])
def bookmark(request: Request, slug: str, id: int) -> Response:
    """Put a talk in your schedule, or take it out."""
    me, wanted = attendee_of(request, slug), validated(shapes.Switch, request.data)["on"]
    ties.set_bookmark(me, talk := talk_for(me, id), wanted)
    return Response(shapes.talk_json(talk, me.conference, wanted))
