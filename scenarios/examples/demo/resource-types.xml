<?xml version="1.0"?>
<!-- The devices that YARN counts. -->
<configuration>
  <property><name>yarn.resource-types</name><value>yarn.io/gpu,yarn.io/fpga</value></property>
</configuration>
