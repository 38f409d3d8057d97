# After the exploratory study of Radensky et al., “Exploring the Role of Local and Global
# Explanations in Recommender Systems”. The wording is Whypaper's own.
format: whypaper-study-1

conditions:
  local:
    label: Local
    local_explanations: true
    <<: &buttons {local_label: Paper Explanation, global_label: Feed Explanation, feedback: true}
  global:
    label: Global
    global_explanation: true
    <<: *buttons
  both:
    label: Both
    local_explanations: true
    global_explanation: true
    unified: true
    <<: *buttons

topics:
  topic-a: {label: A research topic that interests you}
  topic-b: {label: A second topic that differs from the first}

questions:
  local-use:
    text: At what moments, if any, was “{local_label}” of use to you?
    answer: text
    asked: local
  global-use:
    text: At what moments, if any, was “{global_label}” of use to you?
    answer: text
    asked: global
  remarks:
    text: Is there anything else that you would like to say about the explanations?
    answer: text
    asked: explanation
    optional: true
  Q0: {text: This feed leads me to papers that matter for my topic.}
  Q1:
    text: From the explanations, I can tell why these papers were recommended.
    asked: explanation
  Q2:
    text: From the explanations, I can predict what sort of papers will be recommended later.
    asked: explanation
  Q3:
    text: From the explanations, I can notice when the system has misread my interests.
    asked: explanation
  Q4: {text: "Where the feed is off topic, I could describe what the system should do differently."}
  Q5:
    text: The explanations make it easier to decide if a paper is on my topic.
    asked: explanation
  Q6:
    text: From the explanations, I can spot the term that may have let an off-topic paper in.
    asked: explanation
  Q7:
    text: From the explanations, I can judge the risk that the feed overlooks papers that I want.
    asked: explanation
  Q8:
    text: I would prefer “{local_label}” to keep to the top-rated terms, with less variety.
    asked: local

steps:
  consent:
    kind: consent
    title: A study of paper recommendations
    text: |-
      We are studying how researchers use the explanations of a system that recommends papers. You will build one or two feeds on topics of your own and answer questions about them. It takes 30 to 60 minutes.

      If you agree, we record your answers and what you click and search for, with the time, under a random code. An id from a recruiting panel is kept apart, and serves only to pay you.

      You can withdraw whenever you like, from the top of any page. That erases your data: we keep only a count of withdrawals and a one-way fingerprint of a panel id, so that nobody takes part twice.
  topics:
    kind: own_topics
    title: Your topics
    text: Name two topics on which you would like to find papers. We will pick one or both.
  tutorial:
    kind: tutorial
    title: How this feed works
    text: A feed is a list of recommended papers. Press “More like this” or “Less like this” on a paper to teach it, and “More” to read an abstract.
    local_text: “{local_label}” on a paper shows two to four terms that brought it into the feed.
    global_text: “{global_label}” opens and closes a sidebar with the terms that count most in the whole feed. You can search it for any other term.
    unified_text: A paper's terms appear at the top of that sidebar. The button under them shows where they stand among the feed's terms.
    closing_text: Each term has a rating from 0.0 to 1.0, which you can move with minus and plus. Your changes take effect when you press “Refresh”, and you can undo them.
  seeds:
    kind: seeds
    title: Start a feed on “{topic}”
    text: Search for papers on this topic and press “Use as seed” on four of them. Then name your feed.
  curate:
    kind: curate
    title: Improve your feed
    text: Make it as relevant to “{topic}” as you can. Finish early if it stops getting better.
    minutes: 15
  survey:
    kind: survey
    title: About the feed that you just used
    questions: [local-use, global-use, remarks, Q0, Q1, Q2, Q3, Q4, Q5, Q6, Q7, Q8]
  top-ten:
    kind: judge_top
    title: Your feed's top ten
    text: These are the first papers of your feed as you left it. How well does each fit “{topic}”?
  debrief:
    kind: debrief
    title: Thank you
    text: |-
      That was everything. This study compares explanations of single papers, an explanation of the whole feed, and the two together, to learn what each helps people to understand.

arms:
  one-at-a-time:
    conditions: [local, global]
    before: [consent, topics]
    each_condition: &each [tutorial, seeds, curate, survey, top-ten]
    after: [debrief]
  together:
    conditions: [both]
    before: [consent, topics]
    each_condition: *each
    after: [debrief]

analysis:
  family: [Q1, Q2, Q3, Q4, Q5, Q6, Q7, Q8, LFM1, LFM2]
