# Leaves out what the generators always write, and names nodes, which they never do.
yarnlab: 1
allocations: <allocations><queue name="etl"/></allocations>
nodes:
  - {name: rack, count: 2, memory: 4096}
  - {memory: 4096}
apps:
  - {count: 2, queue: etl, am: {memory: 1024}, tasks: [{count: 3, memory: 1024}]}
  - {queue: etl, tasks: [{memory: 1024}]}
events:
  - {at: 2s, removeNodes: [rack-2, node3]}
until: 4s
