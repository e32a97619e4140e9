lesson: 1
title: Which app pays?
scenario: |
  yarnlab: 1
  title: Which app pays?
  charts: [apps]
  defaults: tests
  conf:
    yarn.resourcemanager.monitor.capacity.preemption.preempt_evenly: false
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1.0
  qdata: |
    //  /    A    B
    { 120,  60,  60 },  // abs
    { 120, 120, 120 },  // maxCap
    { 120, 120,   0 },  // used
    {  24,   0,  24 },  // pending
    {   0,   0,   0 },  // reserved
    {   4,   3,   1 },  // apps
    {  -1,   2,   2 },  // req granularity
    {   2,   0,   0 },  // subqueues
steps:
  - text: >
      queueA runs three apps of {app.containers:appA} containers each, and must give {queue.toBePreempted:root.queueA}
      back. Which containers go?
    charts: [queues, apps]
    phase: amount
  - text: >
      Hadoop starts with the newest app, since it has the least work to lose, and goes on until it has enough.

      So appC has {app.marked:appC} containers [marked], and its two elders have none.
    select: app.marked:appC
    expect: [{at: 0s, apps: {appA: {marked: 0}, appB: {marked: 0}}}]
question:
  text: >
    `preempt_evenly` is a [proposal] that no Hadoop release has. It takes one container from each app in turn.
    With it on, how many does appC lose?
  choices: ["Still 12", "4", "None"]
  answer: 2
  reveal:
    text: >
      The queue gives back the same {queue.toBePreempted:root.queueA}, but each app loses {app.marked:appA} containers.
      All three are slowed, and none is crippled.
    edit: [{from: "evenly: false", to: "evenly: true"}]
    compare: true
    expect: [{at: 0s, apps: {appA: {marked: 4}, appB: {marked: 4}, appC: {marked: 4}}}]
challenge:
  text: >
    queueB now wants {queue.pending:root.queueB}, and appC would lose everything. Spread the loss, and soften it.
  edit: [{from: "{  24,   0,  24 }", to: "{  60,   0,  60 }"}]
  expect: [{at: 0s, apps: {appC: {marked: 20, containers: 20}}}]
  pane: settings
  goals:
    - text: Every app has 3 to 5 containers marked in the first round
      expect: [{at: 0s, apps: {appA: &few {marked: {min: 3, max: 5}}, appB: *few, appC: *few}}]
  mayChange: [natural_termination_factor, preempt_evenly, total_preemption_per_round]
  hint: One setting decides who pays. The brakes of [natural termination] and the cap per round decide how much.
  solution: [{from: "evenly: false", to: "evenly: true"}, {from: "factor: 1.0", to: "factor: 0.4"}]
