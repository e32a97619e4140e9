yarnlab: 1
title: Weights, a minimum, a full AM share and a node that left
allocations: |
  <allocations>
    <queue name="etl"><weight>3</weight><maxAMShare>0.1</maxAMShare></queue>
    <queue name="team">
      <queue name="adhoc"><maxResources>12288 mb, 16 vcores</maxResources><maxAMShare>-1</maxAMShare></queue>
      <queue name="idle"><minResources>2048 mb, 1 vcores</minResources><maxRunningApps>2</maxRunningApps></queue>
    </queue>
  </allocations>
nodes:
  - {count: 2, memory: 32g, vcores: 32}
  - {name: leaving, memory: 8g, vcores: 8}
events:
  - {at: 1s, removeNodes: [leaving]}
apps:
  - {name: load, queue: root.etl, user: alice, submit: 3s, am: {memory: 1g}, tasks: [{count: 3, memory: 6g, vcores: 2}]}
  - {name: clean, queue: root.etl, user: bob, submit: 4s, am: {memory: 3g}, tasks: [{count: 2, memory: 2g}]}
  - {name: late, queue: root.etl, user: bob, submit: 8s, am: {memory: 4g}}
  - {name: query, queue: root.team.adhoc, user: carol, submit: 3s, am: {memory: 2g}, tasks: [{count: 5, memory: 4g}]}
until: 18s
