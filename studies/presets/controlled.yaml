# After the controlled study of Radensky et al., “Exploring the Role of Local and Global
# Explanations in Recommender Systems”. The wording is Whypaper's own.
format: whypaper-study-1

conditions:
  local:
    label: Local
    local_explanations: true
    <<: &buttons {local_label: Why This Paper, global_label: Why This Feed, feedback: false}
  global:
    label: Global
    global_explanation: true
    <<: *buttons
  both:
    label: Both
    local_explanations: true
    global_explanation: true
    unified: false
    <<: *buttons

# Seeds are found by search, so that the preset is tied to no one corpus. The first searches
# lean to one side of each topic on purpose: the papers on its other side become false negatives.
topics:
  misinformation:
    label: Misinformation on social media
    description: A relevant paper is about false or misleading information, and about social media.
    seed_searches:
      - health misinformation social media
      - vaccine misinformation
    wider_searches:
      - misinformation social media
      - fake news
  education:
    label: Educational technology for diverse users
    description: A relevant paper is about technology for learning, and about learners who differ in background, language, gender or ability.
    seed_searches:
      - inclusive education technology learners
      - culturally responsive education learners
      - neurodivergent students
    wider_searches:
      - inclusive education
      - accessibility students learning education
      - educational technology

questions:
  Q9: {text: I could tell a software developer what to change so that this feed fits its topic better.}

steps:
  consent:
    kind: consent
    title: A study of paper recommendations
    text: |-
      We are studying how researchers use the explanations of a system that recommends papers. You will judge papers from one or two ready-made feeds. It takes 15 to 30 minutes.

      If you agree, we record your answers and what you click and search for, with the time, under a random code. An id from a recruiting panel is kept apart, and serves only to pay you.

      You can withdraw whenever you like, from the top of any page. That erases your data: we keep only a count of withdrawals and a one-way fingerprint of a panel id, so that nobody takes part twice.
  tutorial:
    kind: tutorial
    title: How this feed works
    text: You will see papers from a feed on “{topic}”. A system recommends them by the terms that they contain. Press “More” to read an abstract.
    local_text: “{local_label}” on a paper shows up to four terms that count for it in this feed.
    global_text: “{global_label}” opens and closes a sidebar with the terms that count most in the whole feed. You can search it for any other term.
    closing_text: Each term has a rating from 0.0 to 1.0. The buttons for rating papers and terms are there to show how the system is normally used; in this study they do nothing.
  false-positives:
    kind: false_positives
    title: Which papers belong in this feed?
    text: The system recommended these six papers, shown in random order. Say whether each is relevant to the topic, and how sure you are.
  false-negatives:
    kind: false_negatives
    title: How would the system rank these?
    text: Here are three more papers, in random order. Put them in the order that you think the system would choose, which may not be the order that you would.
  survey:
    kind: survey
    title: About this feed
    questions: [Q9]
  debrief:
    kind: debrief
    title: Thank you
    text: |-
      That was everything. This study compares explanations of single papers, an explanation of the whole feed, and the two together, to learn what each helps people to understand. The papers that you saw were chosen so that some of them were the system's mistakes.

arms:
  one-at-a-time:
    conditions: [local, global]
    before: [consent]
    each_condition: &each [tutorial, false-positives, false-negatives, survey]
    after: [debrief]
  together:
    conditions: [both]
    before: [consent]
    each_condition: *each
    after: [debrief]

analysis:
  family: [M1, M2, Q9]
