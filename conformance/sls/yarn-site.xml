<?xml version="1.0"?>
<!-- The simulator turns preemption on by itself, and this tells the engine so. -->
<configuration>
  <property><name>yarn.resourcemanager.scheduler.monitor.enable</name><value>true</value></property>
</configuration>
