blindspot_layer(os USES formats LIBRARIES $<BUILD_INTERFACE:Boost::headers> Boost::filesystem)
blindspot_layer(engine FOLDER uci USES os)
blindspot_layer(cache USES engine LIBRARIES SQLite::SQLite3 ${ZSTD_LIBRARY})
blindspot_layer(pool USES cache LIBRARIES ZLIB::ZLIB)
