yarnlab: 1
title: Any weight gives a queue its turn
about: >-
  With weight 1 against 3, spare is due 4 GB. Tidy starts at 10 s, as soon as the first tasks of nightly end.
conf:
  yarn.scheduler.fair.preemption: true
allocations: |
  <allocations>
    <defaultFairSharePreemptionTimeout>5</defaultFairSharePreemptionTimeout>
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
    tasks: [{count: 60, memory: 1024, vcores: 1, duration: 10s}]
  - name: tidy
    queue: spare
    submit: 2s
    am: {memory: 1024, vcores: 1}
    tasks: [{count: 3, memory: 1024, vcores: 1, duration: 10s}]
until: 60s
expect:
  - at: 10s
    queues: {root.spare: {fairShare: {memory: 4096}}}
    apps: {tidy: {state: RUNNING}}
