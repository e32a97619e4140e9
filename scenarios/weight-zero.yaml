yarnlab: 1
title: A queue of weight 0 gets only what nobody wants
about: >-
  Weight 0 means a fair share of 0, so tidy is never starved, preempts nothing, and comes last at every
  heartbeat. Its AM limit is half of what is free, which on a full cluster is nothing. It starts only after
  30 s, when nightly has no more to ask for and its last tasks end.
charts: [queues]
pace: heartbeat
conf:
  yarn.scheduler.fair.preemption: true
allocations: |
  <allocations>
    <defaultFairSharePreemptionTimeout>15</defaultFairSharePreemptionTimeout>
    <defaultFairSharePreemptionThreshold>1</defaultFairSharePreemptionThreshold>
    <queue name="prod"><weight>3</weight></queue>
    <queue name="spare"><weight>0</weight></queue>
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
    queues: {root.spare: {fairShare: {memory: 0}, amLimit: {memory: 0}}}
    apps: {tidy: {state: ACCEPTED, blockedBy: queue-am-share}}
  - {at: 38s, apps: {tidy: {state: RUNNING}}}
