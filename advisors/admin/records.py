from django.contrib import admin

from advisors.models import Article, ArticleCategory, Pick, Profile, Scholar
from common.admin import ReadOnlyAdmin


@admin.register(Article)
class ArticleAdmin(admin.ModelAdmin[Article]):
    list_display = ["keyword", "title", "wrong", "fetched"]
    list_filter = ["wrong"]
    search_fields = ["keyword", "title"]
    readonly_fields = ["keyword", "title", "url", "summary", "fetched"]
    fields = [*readonly_fields, "wrong"]
    has_add_permission = ReadOnlyAdmin.has_add_permission


@admin.register(ArticleCategory)
class ArticleCategoryAdmin(ReadOnlyAdmin):
    list_display = ["name", "article"]
    search_fields = ["name"]


@admin.register(Scholar)
class ScholarAdmin(ReadOnlyAdmin):
    list_display = ["label", "openalex_id", "affiliation", "citations", "h_index", "fetched"]
    search_fields = ["label"]


@admin.register(Profile)
class ProfileAdmin(ReadOnlyAdmin):
    list_display = ["owner", "scope", "__str__"]


@admin.register(Pick)
class PickAdmin(ReadOnlyAdmin):
    list_display = ["label", "profile__owner", "added"]
    list_select_related = ["profile__owner"]
