<?xml version="1.0"?>
<!-- Container sizes, preemption, and how long devices take to change hands. -->
<configuration>
  <property><name>yarn.scheduler.maximum-allocation-mb</name><value>65536</value></property>
  <property><name>yarn.scheduler.maximum-allocation-vcores</name><value>16</value></property>
  <property><name>yarn.resourcemanager.scheduler.monitor.enable</name><value>true</value></property>
  <property><name>yarn.sls.metrics.record.interval.ms</name><value>5000</value></property>
  <property><name>yarnsim.gpu.release.ms</name><value>4000</value></property>
  <property><name>yarnsim.fpga.flash.ms</name><value>20000</value></property>
</configuration>
