lesson: 1
title: Fair shares and starvation
scenario: |
  yarnlab: 1
  title: Fair shares and starvation
  charts: [queues, apps]
  pace: heartbeat
  conf:
    yarn.scheduler.fair.preemption: true
  allocations: |
    <allocations>
      <defaultFairSharePreemptionTimeout>10</defaultFairSharePreemptionTimeout>
      <defaultFairSharePreemptionThreshold>0.5</defaultFairSharePreemptionThreshold>
      <queue name="etl"><weight>1</weight></queue>
      <queue name="reports"><weight>1</weight></queue>
      <queue name="lab"><weight>2</weight></queue>
    </allocations>
  nodes:
    - {count: 4, memory: 6144, vcores: 6}
  apps:
    - {name: load, queue: etl, tasks: [{count: 24, memory: 1024}]}
    - {name: daily, queue: reports, submit: 10s, tasks: [{count: 24, memory: 1024}]}
  until: 50s
steps:
  - text: >
      The Fair Scheduler has weights in place of guarantees. Divided among all queues, they give the [steady] share, the
      tick: {queue.steadyFairShare:root.etl} for etl.

      Decisions use the [fair share], the caret, which counts only queues with apps. Alone, etl's is {queue.fairShare:root.etl},
      and by {time} its app has filled the cluster.
    at: 9s
    expect: [{at: 9s, apps: {load: {containers: 24}}}]
  - text: >
      At 10 s reports gets an app, and each busy queue's fair share becomes {queue.fairShare:root.reports}.
      The idle lab gets none, whatever its weight.

      daily has nothing, so it is [starved], and a clock of 10 seconds starts.
    at: 11s
    expect: [{at: 11s, apps: {daily: {containers: 0, waiting: 24}}, queues: {root.lab: {fairShare: {memory: 0}}}}]
question:
  text: The clock runs out, and containers are preempted for daily. How much does it hold in the end?
  at: 11s
  choices: ["Its fair share", "Half of its fair share", "Everything that it asks for"]
  answer: 2
  reveal:
    text: >
      An app is starved only below its share times `fairSharePreemptionThreshold`, and preemption lifts it only that far:
      to {app.used:daily} of {queue.fairShare:root.reports}. For the rest it must wait until tasks end.
    at: 50s
    expect: [{at: 50s, apps: {daily: {containers: 6}}, queues: {root.reports: {fairShare: {memory: 12288}}}}]
challenge:
  text: The reports are late. Get daily more, and sooner.
  at: 32s
  charts: [apps, queues]
  pane: xml
  goals:
    - text: daily has 12 containers by 32 s
      expect: [{at: 32s, apps: {daily: {containers: {min: 12}}}}]
  mayChange:
    [defaultFairSharePreemptionTimeout, defaultFairSharePreemptionThreshold, fairSharePreemptionTimeout, fairSharePreemptionThreshold]
  hint: The threshold decides how much, and the timeout how soon. The wait between mark and kill comes on top.
  solution: [{from: ">10<", to: ">2<"}, {from: ">0.5<", to: ">1.0<"}]
