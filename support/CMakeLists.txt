yarnsim_layer(support yarnsim_fmt Boost::headers static::z static::zstd Threads::Threads)
