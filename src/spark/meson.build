# Not in a site-packages: Spark's Python is seldom the system's.
install_data('crosswalk_spark.py', install_dir: pkgdatadir / 'python')
