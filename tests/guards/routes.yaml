# Every route, under those who may reach it. Everyone else must be refused.
# A call is "METHOD address: body". Its $names are the things that furnishing.py makes.
# Django admin's ordinary pages are not here: routes.py adds them for each model.

owner stranger visitor:
  GET /health/:
  GET /health/?strict:
  GET /sign-in/?next=/saved/:
  POST /sign-in/: {username: owner, password: $password, next: /saved/}
  POST /sign-out/:
  GET /sign-up/$invitation/:
  POST /sign-up/$invitation/: &new {username: new, email: new@example.org, password1: $password, password2: $password}
  GET /password/:
  POST /password/: {email: owner@example.org}
  GET /password/sent/:
  GET /password/$reset_user/$reset_token/:
  POST /password/$reset_user/set-password/: {new_password1: $password, new_password2: $password}
  GET /conference-invitation/$conference_invitation/:
  GET /api/v1/schema/:
  GET /api/v1/docs/:

# The address is a secret of the owner's, and shows their text to whoever has it.
owner stranger visitor by-secret:
  GET /atom/$atom.xml:
  GET /unsubscribe/$unsubscribe/:
  POST /unsubscribe/$unsubscribe/:

stranger visitor:
  POST /conference-invitation/$conference_invitation/: *new

owner stranger participant visitor:
  GET /study/join/$study_code/?PROLIFIC_PID=someone:
  POST /study/join/$study_code/?PROLIFIC_PID=someone: {consent: "yes"}
  GET /study/invited/$personal_link/:
  POST /study/invited/$personal_link/: {consent: "yes"}
  GET /study/resume/$participant_key/:

# Open only in the demo, under open sign-up, or in a study of the plain search for advisors.
nobody:
  GET /demo/$demo_key/:
  GET /study/demo/:
  GET /sign-up/:
  POST /sign-up/: *new
  POST /advisors/search/: {query: $keyword}
  GET /admin/login/:  # only ever leads on to /sign-in/

participant:
  GET /study/step/$step/:
  POST /study/step/$step/:
  POST /study/step/$step/draft/: {remarks: An answer}
  POST /study/note/: {position: $step, control: abstract, open: "true", paper: $paper}
  GET /study/options/:
  POST /study/pause/:
  POST /study/withdraw/:
  GET /feeds/$study_feed/?page=1:
  POST /feeds/$study_feed/rate/: {paper: $paper, rating: like}
  POST /feeds/$study_feed/refresh/:

owner stranger participant:
  POST /saved/bookmark/: {paper: $paper, saved: 1, confirmed: 1}

# Each sees and changes only what is their own.
owner stranger:
  GET /:
  GET /feeds/?page=1:
  GET /feeds/new/:
  POST /feeds/seeds/: {paper: $paper, picked: 1}
  POST /feeds/create/: {name: New, seeds: [$paper]}
  GET /papers/?q=$query&since=2001-01-01&until=2099-01-01&category=&page=1:
  GET /papers/$paper/:
  GET /saved/?show=&page=1:
  POST /saved/consent/: {shares: 1}
  POST /saved/write/: {paper: $paper, note: A note}
  GET /saved/export/$csv/?show=:
  GET /library/?page=1:
  POST /library/: {file: $library_file}
  GET /library/author/?name=$author:
  POST /library/author/?name=$author: {papers: [$paper]}
  GET /library/private/?page=1:
  POST /library/private/remove/: {unused: 1}
  GET /account/:
  POST /account/: {email: other@example.org}
  GET /account/password/:
  POST /account/password/: {old_password: $password, new_password1: $password, new_password2: $password}
  POST /account/tokens/: {name: New}
  GET /account/download/:
  POST /account/load/: {file: $account_file}
  GET /account/delete/:
  POST /account/delete/: {confirmation: $password}
  GET /advisors/:
  GET /advisors/suggest/?keyword=mis:
  GET /advisors/about/?keyword=$keyword&route=search&advisor=$advisor:
  POST /advisors/add/: {keyword: $keyword, route: search, advisor: $advisor}
  POST /advisors/weigh/: {keyword: $keyword, weight: 3}
  POST /advisors/remove/: {keyword: $keyword}
  POST /advisors/directory/: {directory: $directory}
  POST /advisors/start/: {abstract: Misinformation on social media}
  POST /advisors/feed/:
  GET /advisors/details/?advisor=$advisor:
  POST /advisors/followed/: {advisor: $advisor, link: arXiv}
  GET /advisors/photos/$member.jpg:
  POST /advisors/pick/: {advisor: $advisor, open: 1}
  POST /advisors/picks/$pick/remove/:
  GET /advisors/shortlist.csv:
  GET /conferences/:
  GET /conferences/$public_conference/:
  GET /conferences/$public_conference/people/:
  GET /api/v1/account/:
  PATCH /api/v1/account/: {unified_explanations: true}
  GET /api/v1/account/archive/:
  POST /api/v1/account/archive/: {file: $account_file}
  POST /api/v1/account/delete/: {confirmation: $password}
  GET /api/v1/account/tokens/:
  POST /api/v1/account/tokens/: {name: New}
  GET /api/v1/papers/?q=$query:
  GET /api/v1/papers/$paper/:
  GET /api/v1/papers/$paper/similar/:
  GET /api/v1/feeds/:
  POST /api/v1/feeds/: {name: New, seeds: [$paper]}
  GET /api/v1/saved/:
  POST /api/v1/saved/: {paper: $paper, note: A note}
  DELETE /api/v1/saved/$paper/:
  GET /api/v1/saved/export/?format=csv:
  GET /api/v1/imports/:
  POST /api/v1/imports/: {papers: [$paper]}
  GET /api/v1/imports/author/?name=$author:
  GET /api/v1/private-records/:
  POST /api/v1/advisors/rank/: &interests {keywords: [{keyword: $keyword, weight: 7}], directory: null}
  GET /api/v1/advisors/keywords/?q=mis:
  GET /api/v1/advisors/keywords/about/?keyword=$keyword:
  GET /api/v1/advisors/people/$advisor/:
  GET /api/v1/advisors/directories/:
  GET /api/v1/advisors/profile/:
  PUT /api/v1/advisors/profile/: *interests
  POST /api/v1/advisors/profile/start/: {abstract: Misinformation on social media}
  POST /api/v1/advisors/profile/feed/:
  GET /api/v1/advisors/shortlist/:
  POST /api/v1/advisors/shortlist/: {advisor: $advisor, note: A note}
  GET /api/v1/conferences/:
  GET /recommendations/v1/papers/forpaper/$paper?limit=25&from=all-cs&fields=title,authors:
  POST /recommendations/v1/papers/: {positivePaperIds: [$paper], negativePaperIds: []}

owner:
  GET /feeds/$feed/?when=any&since=&until=&category=&page=1&snapshot=:
  GET /feeds/$feed/?when=any&why=all:
  GET /feeds/$feed/terms/?q=&source=terms&show=top&among=$paper:
  GET /feeds/$feed/terms/?source=authors:
  GET /feeds/$feed/why/$paper/:
  GET /feeds/$feed/preview/:
  POST /feeds/$feed/visit/:
  GET /feeds/$feed/papers/$paper/:
  POST /feeds/$feed/papers/$paper/bring-in/:
  GET /feeds/$feed/papers/$paper/estimate/:
  GET /feeds/$feed/teach/:
  GET /feeds/$feed/find/?q=$query:
  POST /feeds/$feed/rate/: {paper: $paper, rating: like}
  POST /feeds/$feed/annotate/: {term: $term, source: terms, act: minus, paper: $paper}
  POST /feeds/$feed/slide/: {source: authors, value: 9}
  POST /feeds/$feed/refresh/:
  POST /feeds/$feed/undo-refresh/: {revision: $revision}
  POST /feeds/$feed/undo-all/:
  POST /feeds/$feed/discard/:
  POST /feeds/$feed/return/: {revision: 1}
  GET /feeds/$feed/ratings/?show=&page=1:
  GET /feeds/$feed/history/?page=1:
  GET /feeds/$feed/rename/:
  POST /feeds/$feed/rename/: {name: Renamed}
  POST /feeds/$feed/copy/:
  POST /feeds/$feed/delete/:
  GET /feeds/$feed/subscribe/:
  POST /feeds/$feed/subscribe/: {frequency: "off"}
  GET /feeds/$feed/export/$csv/?limit=100&when=any:
  GET /papers/$private_paper/:
  GET /library/$import/?topics=:
  GET /library/$import/report/?show=read&page=1:
  GET /library/$import/progress/:
  POST /library/$import/use/: {use: feed, feed: $feed}
  POST /library/$import/use/?: {use: topics, topic: 0, name-0: New, seeds-0: $private_paper}
  POST /library/$import/delete/:
  POST /account/tokens/$token/revoke/:
  POST /advisors/start/: {feed: $feed}
  POST /advisors/picks/$pick/note/: {note: A note}
  GET /conferences/$conference/?q=&feed=5&feed_id=$feed&page=1:
  GET /conferences/$conference/people/?q=&sort=score&role=&prefer=near&page=1:
  POST /conferences/$conference/tune/$tuner/: {feed: 3, feed_id: $feed}
  GET /conferences/$conference/talks/scores/?shown=$talk&explained=$talk:
  GET /conferences/$conference/talks/$talk/:
  GET /conferences/$conference/talks/$talk/why/:
  POST /conferences/$conference/talks/$talk/bookmark/: {wanted: 1}
  GET /conferences/$conference/people/scores/?shown=$person&explained=$person:
  GET /conferences/$conference/people/$person/:
  GET /conferences/$conference/people/$person/why/:
  POST /conferences/$conference/people/$person/follow/: {wanted: 1}
  POST /conferences/$conference/people/$person/connect/: {wanted: 1}
  POST /conferences/$conference/people/$speaker/me/:
  GET /conferences/$conference/schedule/:
  GET /conferences/$conference/schedule.ics:
  GET /conferences/$conference/you/:
  POST /conferences/$conference/you/: {name: New, affiliation: New, position: New, town: Tartu, listed: 1}
  POST /conferences/$conference/you/no-author/:
  POST /conferences/$conference/you/publications/: {mine: [$paper]}
  GET /conferences/$conference/you/publications/find/?name=$author:
  POST /conferences/$conference/study/: {consent: "yes"}
  GET /api/v1/feeds/$feed/:
  PATCH /api/v1/feeds/$feed/: {name: Renamed}
  DELETE /api/v1/feeds/$feed/:
  POST /api/v1/feeds/$feed/copy/:
  POST /api/v1/feeds/$feed/refresh/:
  POST /api/v1/feeds/$feed/undo-refresh/:
  POST /api/v1/feeds/$feed/undo-all/:
  POST /api/v1/feeds/$feed/discard/:
  POST /api/v1/feeds/$feed/sliders/: {sliders: {authors: 9}}
  GET /api/v1/feeds/$feed/history/:
  POST /api/v1/feeds/$feed/history/$revision/return/:
  GET /api/v1/feeds/$feed/papers/:
  GET /api/v1/feeds/$feed/ratings/:
  POST /api/v1/feeds/$feed/ratings/: {paper: $paper, rating: like}
  GET /api/v1/feeds/$feed/preview/:
  GET /api/v1/feeds/$feed/explanation/?paper=$paper:
  GET /api/v1/feeds/$feed/why-not/?paper=$paper:
  POST /api/v1/feeds/$feed/why-not/: {paper: $paper}
  GET /api/v1/feeds/$feed/estimate/?paper=$paper:
  GET /api/v1/feeds/$feed/teach/:
  GET /api/v1/feeds/$feed/terms/:
  POST /api/v1/feeds/$feed/terms/adjust/: {term: $term, steps: -1}
  POST /api/v1/feeds/$feed/terms/reset/: {term: $term}
  POST /api/v1/feeds/$feed/terms/mute/: {term: $term}
  GET /api/v1/feeds/$feed/export/?format=csv:
  GET /api/v1/feeds/$feed/digest/:
  PUT /api/v1/feeds/$feed/digest/: {frequency: "off"}
  GET /api/v1/feeds/$feed/atom/:
  POST /api/v1/feeds/$feed/atom/:
  DELETE /api/v1/feeds/$feed/atom/:
  GET /api/v1/papers/$private_paper/:
  GET /api/v1/papers/$private_paper/similar/:
  POST /api/v1/saved/: {paper: $private_paper}
  POST /api/v1/feeds/: {seeds: [$private_paper]}
  DELETE /api/v1/private-records/$private_paper/:
  GET /api/v1/imports/$import/:
  DELETE /api/v1/imports/$import/:
  POST /api/v1/imports/$import/add/: {feed: $feed}
  DELETE /api/v1/account/tokens/$token/:
  POST /api/v1/advisors/profile/start/: {feed: $feed}
  DELETE /api/v1/advisors/shortlist/$pick/:
  GET /api/v1/conferences/$conference/papers/:
  GET /api/v1/conferences/$conference/papers/$talk/:
  POST /api/v1/conferences/$conference/papers/$talk/bookmark/:
  GET /api/v1/conferences/$conference/people/:
  GET /api/v1/conferences/$conference/people/$person/:
  POST /api/v1/conferences/$conference/people/$person/follow/:
  POST /api/v1/conferences/$conference/people/$person/connect/:
  GET /api/v1/conferences/$conference/schedule/:
  GET /api/v1/conferences/$conference/schedule.ics:
  GET /api/v1/conferences/$conference/me/:
  POST /api/v1/conferences/$conference/me/: {position: New, author: $speaker}
  GET /api/v1/conferences/$conference/me/publications/:
  POST /api/v1/conferences/$conference/me/publications/: {mine: [$paper]}
  GET /recommendations/v1/papers/forpaper/$private_paper:

admin:
  GET /sources/:
  GET /sources/progress/?seen=:
  POST /sources/arxiv/: {codes: [cs.IR], days: 30}
  POST /sources/openalex/: &topic {kind: search, text: privacy, name: Privacy}
  POST /sources/openalex/find/: *topic
  POST /sources/upload/: {file: $library_file}
  POST /sources/$harvest/harvest/:
  POST /sources/$harvest/unfollow/:
  GET /admin/:
  POST /admin/papers/paper/rebuild/:
  GET /admin/advisors/identity/export/$graphml/:
  GET /admin/advisors/identity/add/?name=$author:
  GET /admin/studies/study/$study/overview/:
  GET /admin/studies/study/$study/design/:
  GET /admin/studies/study/$study/design.yaml:
  GET /admin/studies/study/$study/design/$section/?key=debrief&kind=:
  POST /admin/studies/study/$draft/design/$section/?key=debrief: {key: debrief, title: Thanks, text: That was all.}
  GET /admin/studies/study/$study/results/?kind=real:
  GET /admin/studies/study/$study/plots/$measure.$svg:
  GET /admin/studies/study/$study/data.zip:
  GET /admin/studies/study/$study/payments.csv:
  GET /admin/studies/study/$study/links/:
  POST /admin/studies/study/$study/links/: {notes: Someone}
  POST /admin/studies/study/$study/preview/: {cell: 0}
  POST /admin/studies/study/$study/close/:
  POST /admin/studies/study/$study/copy/:
  POST /admin/studies/study/$draft/open/:
  POST /admin/studies/study/$controlled/draft/:
  POST /admin/studies/study/$controlled/prepare/:
  GET /admin/studies/study/$controlled/pools/$topic/:
  POST /admin/studies/study/$controlled/pools/$topic/:
