yarnlab: 1
title: A queue of weight 0 gets only what nobody wants
about: >-
  Weight 0 means a fair share of 0, so tidy is never starved, preempts nothing, and comes last at every
  heartbeat. Its AM limit is half of what is free, which on a full cluster is nothing. It starts at 40 s, when
  nightly has no more to ask for.
conf:
  yarn.scheduler.fair.preemption: true
allocations: |
  <allocations>
    <defaultFairSharePreemptionTimeout>5</defaultFairSharePreemptionTimeout>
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
    tasks: [{count: 60, memory: 1024, vcores: 1, duration: 10s}]
  - name: tidy
    queue: spare
    submit: 2s
    am: {memory: 1024, vcores: 1}
    tasks: [{count: 3, memory: 1024, vcores: 1, duration: 10s}]
until: 60s
expect:
  - at: 39s
    queues: {root.spare: {fairShare: {memory: 0}, amLimit: {memory: 0}}}
    apps: {tidy: {state: ACCEPTED, blockedBy: queue-am-share}}
  - {at: 40s, apps: {tidy: {state: RUNNING}}}
