yarnlab: 1
title: Two queues
conf:
  yarn.scheduler.fair.waitTimeBeforeKill: 5s
allocations: |
  <allocations><queue name="etl"/><queue name="adhoc"/></allocations>
nodes:
  - {count: 2, memory: 8g, vcores: 8}
apps:
  - &job {name: load, queue: etl, am: {memory: 1024}, tasks: [{count: 4, memory: 1024, duration: 3s}]}
  - {<<: *job, name: query, count: 2, queue: adhoc, submit: 1s, waitsFor: [load]}
events:
  - {at: 2s, addNodes: [{name: spare, memory: 4096}], removeNodes: [node2]}
until: 5s
expect:
  - {at: 0s, apps: {load: {state: RUNNING, containers: {min: 5}}}, cluster: {total: {memory: 16g}}}
