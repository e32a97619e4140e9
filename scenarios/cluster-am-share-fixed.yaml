yarnlab: 1
title: A cluster-wide AM share leaves room for tasks
about: >-
  The proposed clusterMaxAMShare, 0.5 unless the file sets it, keeps all AMs together within 4 GB. Two apps run
  while two wait, and all four finish in about half a minute. No Hadoop release has this setting.
charts: [am, apps]
pace: heartbeat
patches:
  cluster-am-share: true # a proposal that is in no Hadoop release
allocations: |
  <allocations>
    <!-- Each queue may spend its whole share on AMs. Nothing looks at their sum. -->
    <queueMaxAMShareDefault>1.0</queueMaxAMShareDefault>
    <queue name="ads"/>
    <queue name="etl"/>
    <queue name="logs"/>
    <queue name="web"/>
  </allocations>
nodes:
  - {count: 1, memory: 8192, vcores: 16}
apps:
  - name: bids
    queue: ads
    am: {memory: 2048, vcores: 1}
    tasks: [{count: 2, memory: 1024, vcores: 1, duration: 10s}]
  - name: load
    queue: etl
    am: {memory: 2048, vcores: 1}
    tasks: [{count: 2, memory: 1024, vcores: 1, duration: 10s}]
  - name: index
    queue: logs
    am: {memory: 2048, vcores: 1}
    tasks: [{count: 2, memory: 1024, vcores: 1, duration: 10s}]
  - name: clicks
    queue: web
    am: {memory: 2048, vcores: 1}
    tasks: [{count: 2, memory: 1024, vcores: 1, duration: 10s}]
until: 42s
expect:
  - at: 8s
    cluster: {amUsed: {memory: 4096}}
    apps:
      bids: {state: RUNNING, containers: 3}
      clicks: {state: ACCEPTED, blockedBy: cluster-am-share}
  - at: 42s
    apps: {bids: {state: FINISHED}, load: {state: FINISHED}, index: {state: FINISHED}, clicks: {state: FINISHED}}
