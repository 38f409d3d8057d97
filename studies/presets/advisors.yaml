# After the study of Grapevine by Rahdari et al. The wording is Whypaper's own.
format: whypaper-study-1

conditions:
  profile: {label: Open profile, global_explanation: true}
  plain: {label: Plain search}

topics:
  ai: {label: artificial intelligence}
  systems: {label: computer architecture and systems}

questions:
  age: {text: "How old are you?", answer: text, optional: true}
  degree: {text: "What do you study, and in which year?", answer: text}
  research: {text: I have taken part in a research project., points: 5}
  searching: {text: I usually find what I want with a search engine., points: 5}
  recommenders: {text: I often follow what a site recommends to me., points: 5}

  S1: {text: I am happy with the advisors that I chose., points: 5}
  S2: {text: The advisors that were listed fitted my interests., points: 5}
  S3: {text: I came across topics that were new to me., points: 5}
  S4: {text: I enjoyed using this system., points: 5}
  S5: {text: I would use this system to look for a real advisor., points: 5}
  C1: {text: I was in control of what the list showed., points: 5}
  C2: {text: I could tell the system what interests me., points: 5}
  C3: {text: I understood why each advisor was listed., points: 5}
  C4: {text: "When the list was off, I knew how to put it right.", points: 5}
  C5: {text: I am confident that I missed no better advisor., points: 5}
  E1: {text: I quickly learned how this system works., points: 5}
  E2: {text: Good keywords were easy to come up with., points: 5}
  E3: {text: Advisors were easy to compare., points: 5}
  E4: {text: The task took little effort., points: 5}
  E5: {text: The system told me enough to decide., points: 5}
  F1: {text: The suggestions as I typed were useful., points: 5, asked: global}
  F2: {text: The keywords under “You might add” were useful., points: 5, asked: global}
  F3: {text: "The descriptions behind “?” were useful.", points: 5, asked: global}
  F4: {text: The sliders were useful., points: 5, asked: global}
  F5: {text: Adding keywords from an advisor's interests was useful., points: 5, asked: global}

  satisfied:
    text: Which system left you more satisfied with your choice?
    <<: &between {answer: slider, low: The search box alone, high: The profile with sliders}
  enjoyed: {text: "Which did you enjoy more?", <<: *between}
  control: {text: "With which did you feel more in control?", <<: *between}
  expressed: {text: "Which let you express your interests better?", <<: *between}
  learned: {text: "Which was easier to learn?", <<: *between}
  effort: {text: "Which took less effort?", <<: *between}

steps:
  consent:
    kind: consent
    title: A study of finding a research advisor
    text: |-
      We are comparing two ways to find a research advisor. You will choose five advisors with each, and answer questions about it. It takes about an hour.

      If you agree, we record your answers and what you click and search for, with the time, under a random code. An id from a recruiting panel is kept apart, and serves only to pay you.

      You can withdraw whenever you like, from the top of any page. That erases your data: we keep only a count of withdrawals and a one-way fingerprint of a panel id, so that nobody takes part twice.
  background:
    kind: survey
    title: About you
    questions: [age, degree, research, searching, recommenders]
  tutorial:
    kind: advisor_tutorial
    title: How this system works
    text: Type keywords in the box, and the researchers who fit them best are listed. The longer the bar, the better the fit. “Details” shows a researcher's interests, papers and links.
    global_text: Each keyword joins your profile, with a slider for how much it matters. You can also add the keywords that the system recommends, or a researcher's own interests. “?” explains a keyword.
    closing_text: “Shortlist” keeps a researcher. Write under their name why you chose them.
  task:
    kind: find_advisors
    title: Choose five advisors in {topic}
    text: Imagine that you have won funding for a project of your own in this field. Shortlist the five researchers whom you would ask to advise you, and say why for each.
    count: 5
    categories:
      - ai = cs.AI cs.LG
      - systems = cs.AR cs.DC cs.OS cs.PF cs.PL cs.SE
  survey:
    kind: survey
    title: About the system that you just used
    questions: [S1, S2, S3, S4, S5, C1, C2, C3, C4, C5, E1, E2, E3, E4, E5, F1, F2, F3, F4, F5]
  comparison:
    kind: survey
    title: The two systems side by side
    questions: [satisfied, enjoyed, control, expressed, learned, effort]
  debrief:
    kind: debrief
    title: Thank you
    text: That was everything. This study asks whether a profile that you can see and adjust helps more than a plain search when you do not yet know a field's words.

arms:
  both:
    conditions: [profile, plain]
    before: [consent, background]
    each_condition: [tutorial, task, survey]
    after: [comparison, debrief]

analysis:
  family: [S1, C1, E4, task-added, task-details, task-links, task-searching-actions, task-searching-time]
