<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cruller</groupId>
    <artifactId>cruller-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>cruller-junit</artifactId>
  <name>Cruller for JUnit</name>
  <description>A JUnit Jupiter extension that runs OpenCL kernels with Cruller's checks</description>

  <dependencies>
    <dependency>
      <groupId>dev.cruller</groupId>
      <artifactId>cruller-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- With the engine, so that this is the only test dependency that a project needs. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-engine</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.aparapi</groupId>
      <artifactId>aparapi</artifactId>
      <version>${aparapi.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>org.scala-lang</groupId>
          <artifactId>scala-library</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.jocl</groupId>
      <artifactId>jocl</artifactId>
      <version>${jocl.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>opencl</artifactId>
      <version>${javacpp-opencl.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>opencl</artifactId>
      <version>${javacpp-opencl.version}</version>
      <classifier>linux-x86_64</classifier>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-opencl</artifactId>
      <version>${lwjgl.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl</artifactId>
      <version>${lwjgl.version}</version>
      <classifier>natives-linux</classifier>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- With no such path, javac would look for JdkCheck, a plugin of its own, before it has compiled it. -->
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.junit.platform</groupId>
              <artifactId>junit-platform-commons</artifactId>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <!-- An older JDK must be able to load these, to say that it is too old. -->
          <execution>
            <id>for-older-jdks</id>
            <phase>process-classes</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release combine.self="override"/>
              <source>8</source>
              <target>8</target>
              <showWarnings>false</showWarnings>
              <failOnWarning>false</failOnWarning>
              <includes>
                <include>**/start/*.java</include>
              </includes>
              <useIncrementalCompilation>false</useIncrementalCompilation>
              <staleMillis>-2000000000</staleMillis>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
