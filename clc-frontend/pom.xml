<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cruller</groupId>
    <artifactId>cruller-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>cruller-clc-frontend</artifactId>
  <name>Cruller front end</name>
  <description>Compiles OpenCL C to an SSA intermediate representation</description>

  <dependencies>
    <dependency>
      <groupId>dev.cruller</groupId>
      <artifactId>cruller-ir</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.antlr</groupId>
      <artifactId>antlr4-runtime</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.antlr</groupId>
        <artifactId>antlr4-maven-plugin</artifactId>
        <version>${antlr.version}</version>
        <configuration>
          <listener>false</listener>
          <visitor>false</visitor>
          <treatWarningsAsErrors>true</treatWarningsAsErrors>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>antlr4</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <!-- Or the next step would take its own last output for the plain jar. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <!-- A parser runs only on the ANTLR that made it, and users have others, so the jar holds a renamed copy. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <artifactSet>
                <includes>org.antlr:antlr4-runtime</includes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>org.antlr.v4.runtime</pattern>
                  <shadedPattern>dev.cruller.frontend.antlr</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>org.antlr:*</artifact>
                  <excludes>META-INF/**</excludes>
                </filter>
                <filter>
                  <artifact>dev.cruller:*</artifact>
                  <excludes>module-info.class</excludes>
                </filter>
              </filters>
              <transformers>
                <!-- The plugin drops every module descriptor that it finds in a jar. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>module-info.class</resource>
                  <file>${project.build.outputDirectory}/module-info.class</file>
                </transformer>
              </transformers>
              <dependencyReducedPomLocation>${project.build.directory}/published-pom.xml</dependencyReducedPomLocation>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
