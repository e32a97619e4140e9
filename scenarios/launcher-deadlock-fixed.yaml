yarnlab: 1
title: Launchers in a queue of their own
about: >-
  With the launchers in another queue, their jobs find the three places in etl free. Every job ends, and so
  does every launcher.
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
  - {name: launcher1, queue: launchers, am: {memory: 1024, vcores: 1}, waitsFor: [job-1]}
  - {name: launcher2, queue: launchers, am: {memory: 1024, vcores: 1}, waitsFor: [job-2]}
  - {name: launcher3, queue: launchers, am: {memory: 1024, vcores: 1}, waitsFor: [job-3]}
  - name: job
    count: 3
    queue: etl
    submit: 5s
    am: {memory: 1024, vcores: 1}
    tasks: [{count: 3, memory: 2048, vcores: 1, duration: 10s}]
until: 25s
expect:
  - {at: 12s, apps: {job-1: {containers: 4}, job-3: {containers: 4}}}
  - at: 25s
    apps: {launcher1: {state: FINISHED}, launcher3: {state: FINISHED}, job-3: {state: FINISHED}}
