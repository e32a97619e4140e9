<?xml version="1.0"?>
<!-- Both sides of the race read this file and yarn-site.xml. -->
<configuration>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>etl,adhoc</value></property>
  <property><name>yarn.scheduler.capacity.root.etl.capacity</name><value>60</value></property>
  <property><name>yarn.scheduler.capacity.root.adhoc.capacity</name><value>40</value></property>
  <property><name>yarn.scheduler.capacity.root.etl.user-limit-factor</name><value>4</value></property>
  <property><name>yarn.scheduler.capacity.root.adhoc.user-limit-factor</name><value>4</value></property>
  <!-- The engine does not model the wait for a local node. -->
  <property><name>yarn.scheduler.capacity.node-locality-delay</name><value>0</value></property>
</configuration>
