<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>linux-${os.arch}</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>${project.basedir}/../cruller</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/cruller.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>docs/**</include>
        <include>examples/**</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/compiled-icd</directory>
      <outputDirectory>lib/native</outputDirectory>
      <includes>
        <include>*/*.so</include>
      </includes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <!-- The front end's jar holds it. -->
      <excludes>
        <exclude>org.antlr:antlr4-runtime</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
