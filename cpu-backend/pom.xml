<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cruller</groupId>
    <artifactId>cruller-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>cruller-cpu-backend</artifactId>
  <name>Cruller back end</name>
  <description>Turns kernels into scalar and vector JVM bytecode, and runs them</description>

  <dependencies>
    <dependency>
      <groupId>dev.cruller</groupId>
      <artifactId>cruller-ir</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cruller</groupId>
      <artifactId>cruller-clc-frontend</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.cruller</groupId>
      <artifactId>cruller-spirv-frontend</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.cruller</groupId>
      <artifactId>cruller-findings</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>own-jvm,${excludedGroups}</excludedGroups>
              <argLine>${argLine} --add-exports java.base/jdk.internal.module=ALL-UNNAMED</argLine>
            </configuration>
          </execution>
          <execution>
            <id>own-jvm</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>own-jvm</groups>
              <argLine>${argLine} --add-exports java.base/jdk.internal.module=ALL-UNNAMED -Xbatch -XX:PerMethodTrapLimit=1000000 -XX:PerMethodRecompilationCutoff=1000000</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
