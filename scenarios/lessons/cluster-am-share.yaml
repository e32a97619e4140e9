lesson: 1
title: One AM limit for the whole cluster
scenario: |
  yarnlab: 1
  title: One AM limit for the whole cluster
  charts: [am, apps]
  pace: heartbeat
  patches:
    cluster-am-share: true
  allocations: |
    <allocations>
      <queue name="etl"><maxAMShare>1.0</maxAMShare></queue>
      <queue name="adhoc"><maxAMShare>0.1</maxAMShare></queue>
      <clusterMaxAMShare>0.5</clusterMaxAMShare>
    </allocations>
  nodes:
    - {count: 1, memory: 8192, vcores: 20}
  apps:
    - {name: app1, queue: etl, am: {memory: 2048}}
    - {name: app2, queue: etl, submit: 2s, am: {memory: 2048}}
    - {name: app3, queue: adhoc, submit: 6s, am: {memory: 1024}}
  until: 10s
steps:
  - text: >
      In the Fair Scheduler, a queue's [AM limit] is its [fair share] times `maxAMShare`, so it moves with the share.

      etl's limit was {queue.amLimit:root.etl at 5s} while it was alone. Now that adhoc has an app, it is {queue.amLimit:root.etl}.
    at: 10s
  - text: >
      `clusterMaxAMShare` is a [proposal] that no Hadoop release has. It caps all [AMs] together, and in return lets every
      queue start its first one.

      etl's AMs hold {cluster.amUsed:}, which is the whole cap. So app3 waits.
    at: 10s
    select: app.blockedBy:app3
    expect: [{at: 10s, apps: {app3: {blockedBy: cluster-am-share}}, cluster: {amLimit: {limit: {memory: 4096}}, amUsed: {memory: 4096}}}]
question:
  text: Take the proposal away, as in released Hadoop. Half of the cluster is free, and adhoc runs no AM. Does app3 start?
  at: 10s
  choices: ["Yes: there is no cap any more", "No: its own queue's limit stops it"]
  answer: 2
  reveal:
    text: >
      adhoc's limit is {queue.amLimit:root.adhoc}, less than one AM. Unlike the Capacity Scheduler, the Fair Scheduler makes
      no exception for the first, so app3 waits for ever.
    edit: [{from: "cluster-am-share: true", to: "cluster-am-share: false"}, {from: "    <clusterMaxAMShare>0.5</clusterMaxAMShare>\n", to: ""}]
    at: 10s
    expect: [{at: 10s, apps: {app3: {blockedBy: queue-am-share}}}]
challenge:
  text: The proposal is back. Get app3 running without raising the cluster's cap.
  at: 10s
  pane: xml
  goals:
    - text: app3 runs
      expect: [{at: 10s, apps: {app3: {state: RUNNING}}}]
    - text: app1 still runs
      expect: [{at: 10s, apps: {app1: {state: RUNNING}}}]
  mayChange: [maxAMShare, maxRunningApps]
  hint: Raising adhoc's limit cannot help while etl fills the cap. Hold etl to one AM.
  solution: [{from: "<maxAMShare>1.0<", to: "<maxAMShare>0.3<"}]
