- Classification: capacity-scheduler
  ConfigurationProperties:
    yarn.scheduler.capacity.root.queues: a
    yarn.scheduler.capacity.root.a.capacity: 100
