from rest_framework import serializers

from accounts.models import ApiToken, User


class AccountSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["username", "email", "unified_explanations", "shares_saves", "date_joined"]
        read_only_fields = ["username", "date_joined"]


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "hint", "created_at", "last_used_at"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown only this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class AccountFileSerializer(serializers.Serializer):
    file = serializers.FileField()


class LoadedPartsSerializer(serializers.Serializer):
    parts = serializers.ListField(child=serializers.CharField())


class LeavingSerializer(serializers.Serializer):
    confirmation = serializers.CharField(
        trim_whitespace=False, help_text="Your password or, if you have none, your user name."
    )
