<?xml version="1.0"?>
<!-- Two teams share the cluster. -->
<configuration>
  <property>
    <name>yarn.scheduler.capacity.root.queues</name>
    <value>etl, adhoc</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.etl.capacity</name>
    <value>70</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.adhoc.capacity</name>
    <value>30</value>
  </property>
</configuration>
