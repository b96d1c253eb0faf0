<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cruller</groupId>
    <artifactId>cruller-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cruller-runtime</artifactId>
  <name>Cruller runtime</name>
  <description>The OpenCL runtime, with its Java API and its C ABI</description>

  <dependencies>
    <dependency>
      <groupId>dev.cruller</groupId>
      <artifactId>cruller-cpu-backend</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- The ICD library is compiled on the user's machine, from these. -->
      <resource>
        <directory>src/main/c</directory>
        <targetPath>dev/cruller/abi/icd</targetPath>
      </resource>
    </resources>
  </build>
</project>
