<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<scheduler><schedulerInfo xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:type="fairScheduler"><rootQueue>
  <queueName>root</queueName>
  <clusterResources><memory>20480</memory><vCores>20</vCores></clusterResources>
  <childQueues>
    <queue>
      <queueName>root.etl</queueName>
      <steadyFairResources><memory>15360</memory><vCores>0</vCores></steadyFairResources>
      <usedResources><memory>6656</memory><vCores>3</vCores></usedResources>
      <demandResources><memory>6656</memory><vCores>3</vCores></demandResources>
      <allocatedContainers>3</allocatedContainers>
    </queue>
    <queue>
      <queueName>root.adhoc</queueName>
      <steadyFairResources><memory>5120</memory><vCores>0</vCores></steadyFairResources>
      <maxResources><memory>10240</memory><vCores>20</vCores></maxResources>
    </queue>
  </childQueues>
</rootQueue></schedulerInfo></scheduler>
