lesson: 1
title: First a mark, then a kill
scenario: |
  yarnlab: 1
  title: First a mark, then a kill
  charts: [apps, queues]
  defaults: tests
  conf:
    yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 15000
    yarn.resourcemanager.monitor.capacity.preemption.observe_only: false
  qdata: |
    //  /    A    B
    { 100,  50,  50 },  // abs
    { 100, 100, 100 },  // maxCap
    { 100,   0, 100 },  // used
    {  20,  20,   0 },  // pending
    {   0,   0,   0 },  // reserved
    {   2,   1,   1 },  // apps
    {  -1,   5,   5 },  // req granularity
    {   2,   0,   0 },  // subqueues
  until: 24s
steps:
  - text: >
      Queues hold nothing themselves: their apps do, in [containers]. Each square under *Apps* is one.

      queueA wants {queue.pending:root.queueA}, so {app.marked:appB} of appB's containers are [marked].
      A mark is a request: save your work and give this back.
  - text: >
      The policy runs again and again. At {time} appB still has all {app.containers:appB} containers, and queueA
      still waits. Many apps ignore marks, and here all do.
    at: 9s
  - text: >
      At {time} the wait set by `max_wait_before_kill` is over, and {app.killed:appB} containers are [killed].
      Whatever they had done is lost.
    at: 15s
  - text: >
      By {time} the freed room has gone to queueA, which now uses {queue.used:root.queueA}. appB asks for its
      containers again, and must wait.

      Press *Play*, or drag the slider, to see it all once more.
    charts: [queues, apps]
    at: 18s
question:
  text: An operator who is wary of preemption sets `observe_only` to true. What has happened by 24 s?
  choices: ["Containers are marked, but never killed", "The same, with more logging", "Nothing is marked or killed"]
  answer: 3
  reveal:
    text: >
      The policy still works out that queueB holds {queue.toBePreempted:root.queueB} too much, but it tells no app.
      This is a safe way to try settings on a real cluster.
    edit: [{from: "observe_only: false", to: "observe_only: true"}]
    at: 24s
    expect: [{at: 24s, apps: {appB: {marked: 0, killed: 0}}}]
challenge:
  text: queueA's users will not wait this long. Serve them sooner, but still give appB some warning.
  charts: [queues, apps]
  at: 9s
  pane: settings
  goals:
    - text: queueA has its 20 MB by 9 s
      expect: [{at: 9s, queues: {root.queueA: {used: {memory: 20}}}}]
    - text: Nothing has been killed yet at 3 s
      expect: [{at: 3s, apps: {appB: {killed: 0}}}]
  mayChange: [max_wait_before_kill, monitoring_interval]
  hint: Shorten `max_wait_before_kill`, which is in milliseconds. Freed room is handed out one round after the kill.
  solution: [{from: "max_wait_before_kill: 15000", to: "max_wait_before_kill: 6000"}]
