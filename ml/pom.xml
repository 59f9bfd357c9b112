<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.colonnade</groupId>
    <artifactId>colonnade-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>colonnade-ml</artifactId>
  <description>Feature pipelines: fit once, apply in bulk or to one row</description>

  <dependencies>
    <dependency>
      <!-- Jackson comes with it, in the version that Arrow needs. -->
      <groupId>dev.colonnade</groupId>
      <artifactId>colonnade-rdd</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
      <version>0.44.0</version>
    </dependency>
  </dependencies>
</project>
