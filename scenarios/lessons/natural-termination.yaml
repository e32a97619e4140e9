lesson: 1
title: Natural termination and the cap per round
scenario: |
  yarnlab: 1
  title: Natural termination and the cap per round
  charts: [apps, queues]
  conf:
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1.0
    yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1.0
  qdata: |
    //  /    A    B
    { 100,  50,  50 },  // abs
    { 100, 100, 100 },  // maxCap
    { 100,   0, 100 },  // used
    {  50,  50,   0 },  // pending
    {   0,   0,   0 },  // reserved
    {   2,   1,   1 },  // apps
    {  -1,   1,   1 },  // req granularity
    {   2,   0,   0 },  // subqueues
  until: 60s
steps:
  - text: >
      queueB has borrowed all of queueA's room, and queueA wants it back. With no brakes, the first round marks
      {app.marked:appB} containers at once.

      Hadoop has two brakes.
  - text: >
      The first is [natural termination]. Tasks end by themselves, so a round takes only a part of the excess and
      hopes for the rest.

      With Hadoop's default factor of 0.2, {app.marked:appB} containers are marked. The grey bars show the run without it.
    edit: [&factor {from: "factor: 1.0", to: "factor: 0.2"}]
    compare: true
  - text: >
      The second is `total_preemption_per_round`, the part of the whole cluster that one round may take.

      With its default of 0.1 alone, the amount [to take] falls to {queue.toBePreempted:root.queueB}.
    charts: [queues, apps]
    edit: [&cap {from: "round: 1.0", to: "round: 0.1"}]
    compare: true
question:
  text: A real cluster has both defaults, 0.2 and 0.1. How many containers does its first round mark?
  choices: ["10: the stricter brake decides", "2: one brake applies after the other", "20: they add up"]
  answer: 2
  reveal:
    text: >
      The cap cuts the amount to {queue.toBePreempted:root.queueB}, and the factor applies to that.

      No task ends by itself here, so after a whole minute queueA has only {queue.used:root.queueA at 60s}.
      This is why default preemption feels slow.
    edit: [*factor, *cap]
    expect: [{at: 0s, apps: {appB: {marked: 2}}}]
challenge:
  text: Start from the defaults. Make preemption quick enough, without one great blow.
  edit: [*factor, *cap]
  at: 60s
  pane: settings
  goals:
    - text: queueA has at least 30 MB by 60 s
      expect: [{at: 60s, queues: {root.queueA: {used: {memory: {min: 30}}}}}]
    - text: The first round marks at most 10 containers
      expect: [{at: 0s, apps: {appB: {marked: {max: 10}}}}]
  mayChange: [natural_termination_factor, total_preemption_per_round]
  hint: The factor takes less and less as the excess shrinks. The cap takes the same each time.
  solution: [{from: "factor: 0.2", to: "factor: 1.0"}]
