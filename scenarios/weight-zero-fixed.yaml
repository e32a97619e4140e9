yarnlab: 1
title: Any weight gives a queue its turn
about: >-
  With weight 1 against 3, spare is due 4 GB. Tidy starts as soon as the first tasks of nightly end.
charts: [queues]
pace: heartbeat
conf:
  yarn.scheduler.fair.preemption: true
allocations: |
  <allocations>
    <defaultFairSharePreemptionTimeout>15</defaultFairSharePreemptionTimeout>
    <defaultFairSharePreemptionThreshold>1</defaultFairSharePreemptionThreshold>
    <queue name="prod"><weight>3</weight></queue>
    <queue name="spare"><weight>1</weight></queue>
  </allocations>
nodes:
  - {count: 2, memory: 8192, vcores: 16}
apps:
  - name: nightly
    queue: prod
    am: {memory: 1024, vcores: 1}
    tasks: [{count: 30, memory: 1024, vcores: 1, duration: 15s}]
  - name: tidy
    queue: spare
    submit: 12s
    am: {memory: 1024, vcores: 1}
    tasks: [{count: 3, memory: 1024, vcores: 1, duration: 10s}]
until: 55s
expect:
  - at: 25s
    queues: {root.spare: {fairShare: {memory: 4096}}}
    apps: {tidy: {state: RUNNING}}
