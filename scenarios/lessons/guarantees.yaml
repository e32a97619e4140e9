lesson: 1
title: Guarantees and borrowing
scenario: |
  yarnlab: 1
  title: Guarantees and borrowing
  charts: [queues]
  defaults: tests
  qdata: |
    //  /    A    B    C
    { 100,  50,  30,  20 },  // abs
    { 100, 100, 100, 100 },  // maxCap
    { 100,   0,  60,  40 },  // used
    {   0,   0,   0,   0 },  // pending
    {   0,   0,   0,   0 },  // reserved
    {   3,   1,   1,   1 },  // apps
    {  -1,   1,   1,   1 },  // req granularity
    {   3,   0,   0,   0 },  // subqueues
steps:
  - text: >
      A cluster is divided among queues, and each is [guaranteed] a part. This small one has {cluster.total:} in all.

      The upright ticks show the guarantees: {queue.guaranteed:root.queueA} for queueA,
      {queue.guaranteed:root.queueB} for queueB and {queue.guaranteed:root.queueC} for queueC.
  - text: >
      queueA is idle, so the others have borrowed its room. queueC uses {queue.used:root.queueC}.

      The striped {queue.preemptableExtra:root.queueC} beyond its tick is [preemptable]: a loan that can be called in.
  - text: >
      Now queueA asks for {queue.pending:root.queueA}, and nothing is free. The policy works out what each queue
      should hold: its [ideal] share, drawn as a caret.

      queueC holds {queue.toBePreempted:root.queueC} more than its ideal, so that much is to be taken back.
      This is [preemption].
    edit: [{from: "{   0,   0,   0,   0 },  // pending", to: "{  10,  10,   0,   0 },  // pending"}]
question:
  text: Suppose that the idle queueA asks for 90 MB instead. What will its ideal share be?
  choices: ["90 MB: all that it asks for", "50 MB: its guarantee", "A third of the cluster"]
  answer: 2
  reveal:
    text: >
      Preemption calls in loans, and no more. queueA's ideal is {queue.ideal:root.queueA}; queueB keeps
      {queue.ideal:root.queueB} and queueC {queue.ideal:root.queueC}, their own guarantees.
    edit: &hungry [{from: "{   0,   0,   0,   0 },  // pending", to: "{  90,  90,   0,   0 },  // pending"}]
    expect: [{at: 0s, queues: {root.queueA: {ideal: {memory: 50}}}}]
challenge:
  text: queueA's work has become the most important. Change the guarantees, in the matrix's `abs` row.
  edit: *hungry
  pane: matrix
  goals:
    - text: queueA's ideal share is at least 60 MB
      expect: [{at: 0s, queues: {root.queueA: {ideal: {memory: {min: 60}}}}}]
    - text: queueC is still guaranteed 20 MB, and keeps it
      expect: [{at: 0s, queues: {root.queueC: {guaranteed: {memory: {min: 20}}, ideal: {memory: {min: 20}}}}}]
    - text: The cluster stays at 100 MB
      expect: [{at: 0s, cluster: {total: {memory: 100}}}]
  mayChange: [abs]
  hint: The guarantees add up to the cluster, so what queueA gains, queueB must give.
  solution: [{from: "{ 100,  50,  30,  20 }", to: "{ 100,  65,  15,  20 }"}]
