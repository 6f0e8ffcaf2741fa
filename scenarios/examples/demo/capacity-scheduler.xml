<?xml version="1.0"?>
<!-- Four teams' queues. -->
<configuration>
  <property><name>yarn.scheduler.capacity.resource-calculator</name><value>org.apache.hadoop.yarn.util.resource.DominantResourceCalculator</value></property>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>etl,adhoc,ml,video</value></property>

  <property><name>yarn.scheduler.capacity.root.etl.capacity</name><value>40</value></property>
  <property><name>yarn.scheduler.capacity.root.etl.user-limit-factor</name><value>2.5</value></property>

  <property><name>yarn.scheduler.capacity.root.adhoc.capacity</name><value>15</value></property>
  <property><name>yarn.scheduler.capacity.root.adhoc.maximum-capacity</name><value>40</value></property>
  <property><name>yarn.scheduler.capacity.root.adhoc.user-limit-factor</name><value>2</value></property>
  <property><name>yarn.scheduler.capacity.root.adhoc.maximum-am-resource-percent</name><value>0.025</value></property>

  <property><name>yarn.scheduler.capacity.root.ml.capacity</name><value>30</value></property>
  <property><name>yarn.scheduler.capacity.root.ml.user-limit-factor</name><value>4</value></property>

  <property><name>yarn.scheduler.capacity.root.video.capacity</name><value>15</value></property>
  <property><name>yarn.scheduler.capacity.root.video.user-limit-factor</name><value>7</value></property>
</configuration>
