yarnlab: 1
title: Launchers fill a queue and their jobs never start
about: >-
  Three launchers take all three places that maxRunningApps allows, and each waits for a job in the same queue.
  The jobs wait for a place, so nothing ever ends, on a cluster that uses 3 GB of its 32 GB.
charts: [apps]
pace: heartbeat
allocations: |
  <allocations>
    <queue name="etl">
      <!-- A launcher counts as a running app, like the job it starts. -->
      <maxRunningApps>3</maxRunningApps>
    </queue>
    <queue name="launchers"/>
  </allocations>
nodes:
  - {count: 4, memory: 8192, vcores: 8}
apps:
  - {name: launcher1, queue: etl, am: {memory: 1024, vcores: 1}, waitsFor: [job-1]}
  - {name: launcher2, queue: etl, am: {memory: 1024, vcores: 1}, waitsFor: [job-2]}
  - {name: launcher3, queue: etl, am: {memory: 1024, vcores: 1}, waitsFor: [job-3]}
  - name: job
    count: 3
    queue: etl
    submit: 5s
    am: {memory: 1024, vcores: 1}
    tasks: [{count: 3, memory: 2048, vcores: 1, duration: 10s}]
until: 25s
expect:
  - at: 12s
    cluster: {used: {memory: 3072}, total: {memory: 32768}}
    apps: {launcher1: {state: RUNNING}, job-1: {state: ACCEPTED, blockedBy: max-running-apps}}
