<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd"
         child.project.url.inherit.append.path="false">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.cruller</groupId>
  <artifactId>cruller-parent</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <name>Cruller</name>
  <description>An OpenCL 3.1 CPU device in pure Java</description>
  <url>https://cruller.dev</url>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>
  <developers>
    <developer>
      <name>The Cruller maintainers</name>
      <url>https://cruller.dev</url>
    </developer>
  </developers>
  <scm child.scm.connection.inherit.append.path="false" child.scm.developerConnection.inherit.append.path="false"
       child.scm.url.inherit.append.path="false">
    <connection>scm:git:https://cruller.dev/cruller.git</connection>
    <developerConnection>scm:git:https://cruller.dev/cruller.git</developerConnection>
    <url>https://cruller.dev/cruller.git</url>
  </scm>

  <modules>
    <module>ir</module>
    <module>clc-frontend</module>
    <module>spirv-frontend</module>
    <module>findings</module>
    <module>cpu-backend</module>
    <module>runtime</module>
    <module>junit</module>
    <module>conformance</module>
    <module>cli</module>
    <module>benchmarks</module>
  </modules>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
    <antlr.version>4.13.2</antlr.version>
    <lwjgl.version>3.4.3</lwjgl.version>
    <gson.version>2.13.2</gson.version>
    <jocl.version>2.0.6</jocl.version>
    <aparapi.version>3.0.2</aparapi.version>
    <javacpp-opencl.version>3.0-1.5.12</javacpp-opencl.version>
    <java25>${java.home}/bin/java</java25>
    <!-- What Javadoc shows: the top package of a module, unless its public API lies elsewhere. -->
    <api.sources>dev/cruller/*/*.java</api.sources>
    <gpg.skip>true</gpg.skip>
    <jmh.version>1.37</jmh.version>
    <excludedGroups/>
    <jit.flags/>
    <argLine>--add-modules jdk.incubator.vector --enable-native-access=ALL-UNNAMED ${jit.flags}</argLine>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.antlr</groupId>
        <artifactId>antlr4-runtime</artifactId>
        <version>${antlr.version}</version>
      </dependency>
      <dependency>
        <groupId>it.unimi.dsi</groupId>
        <artifactId>fastutil-core</artifactId>
        <version>8.5.18</version>
      </dependency>
      <dependency>
        <groupId>info.picocli</groupId>
        <artifactId>picocli</artifactId>
        <version>4.7.7</version>
      </dependency>
      <dependency>
        <groupId>me.tongfei</groupId>
        <artifactId>progressbar</artifactId>
        <version>0.10.2</version>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>1.5.1</version>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.4</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.15.0</version>
          <configuration>
            <parameters>true</parameters>
            <proc>none</proc>
            <compilerArgs>
              <!-- Linking each string concatenation through invokedynamic slows start-up. -->
              <arg>-XDstringConcat=inline</arg>
              <!-- A qualified export names modules that are built later. -->
              <arg>-Xlint:-module</arg>
            </compilerArgs>
          </configuration>
          <executions>
            <execution>
              <id>default-testCompile</id>
              <configuration>
                <useModulePath>false</useModulePath>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.6</version>
          <configuration>
            <useModulePath>false</useModulePath>
            <properties>
              <configurationParameters>
                jqwik.database =
                jqwik.reporting.onlyfailures = true
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.0</version>
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.9.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- When Maven itself runs on an older JDK, compile and test with an installed JDK 25. -->
    <profile>
      <id>find-jdk</id>
      <activation>
        <jdk>(,25)</jdk>
      </activation>
      <properties>
        <!-- A bare name is looked up in the toolchain. -->
        <java25>java</java25>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-toolchains-plugin</artifactId>
            <version>3.2.0</version>
            <executions>
              <execution>
                <id>list-jdks</id>
                <inherited>false</inherited>
                <phase>validate</phase>
                <goals>
                  <goal>generate-jdk-toolchains-xml</goal>
                </goals>
                <configuration>
                  <file>${project.build.directory}/jdks.xml</file>
                </configuration>
              </execution>
              <execution>
                <id>select-jdk</id>
                <phase>initialize</phase>
                <goals>
                  <goal>select-jdk-toolchain</goal>
                </goals>
                <configuration>
                  <version>[25,)</version>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <!-- An older JDK's jar tool refuses the module descriptor, so add-descriptor puts it in afterwards. -->
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <configuration>
              <excludes>
                <exclude>module-info.class</exclude>
              </excludes>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.1.0</version>
            <executions>
              <execution>
                <id>add-descriptor</id>
                <phase>package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <zip destfile="${project.build.directory}/${project.build.finalName}.jar" update="true"
                         whenempty="skip">
                      <fileset dir="${project.build.outputDirectory}" includes="module-info.class"
                               erroronmissingdir="false"/>
                    </zip>
                  </target>
                </configuration>
              </execution>
              <!-- The toolchains plugin's own message does not say what to install. -->
              <execution>
                <id>require-jdk</id>
                <inherited>false</inherited>
                <phase>validate</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <fail message="Cruller needs JDK 25 or later, and none was found. Install one (for example Temurin 25 from https://adoptium.net), or set JAVA_HOME to it.">
                      <condition>
                        <resourcecount count="0">
                          <files includes="${project.build.directory}/jdks.xml,${user.home}/.m2/toolchains.xml">
                            <containsregexp expression="&lt;version&gt;(2[5-9]|[3-9][0-9])"/>
                          </files>
                        </resourcecount>
                      </condition>
                    </fail>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Leaves out the slow tests. The rest are too short to repay the optimising compiler. -->
    <profile>
      <id>quick</id>
      <properties>
        <excludedGroups>slow</excludedGroups>
        <jit.flags>-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m</jit.flags>
      </properties>
    </profile>

    <!-- What a Maven repository wants beside each jar. The cli module adds the archive. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <doclint>none</doclint>
              <quiet>true</quiet>
              <detectOfflineLinks>false</detectOfflineLinks>
              <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
              <!-- The plugin would read module descriptors with Maven's own JVM, which may be too old for them. -->
              <legacyMode>true</legacyMode>
              <sourceFileIncludes>${api.sources}</sourceFileIncludes>
              <!-- The rest of the module, which those sources use. -->
              <additionalDependencies>
                <additionalDependency>
                  <groupId>${project.groupId}</groupId>
                  <artifactId>${project.artifactId}</artifactId>
                  <version>${project.version}</version>
                </additionalDependency>
              </additionalDependencies>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-gpg-plugin</artifactId>
            <version>3.2.8</version>
            <executions>
              <execution>
                <goals>
                  <goal>sign</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- A release is signed when a key is named. -->
    <profile>
      <id>signed</id>
      <activation>
        <property>
          <name>gpg.keyname</name>
        </property>
      </activation>
      <properties>
        <gpg.skip>false</gpg.skip>
      </properties>
    </profile>

    <!-- Format, lint and nullness checks. Maven itself must run on JDK 25. -->
    <profile>
      <id>lint</id>
      <properties>
        <!-- Off: we use instanceof to test for null and bind in one step, and generated code passes enums as ordinals. -->
        <errorprone>-Xplugin:ErrorProne -XepExcludedPaths:.*/target/generated-.* -Xep:BadInstanceof:OFF -Xep:EnumOrdinal:OFF</errorprone>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.10.0</version>
            <configuration>
              <java>
                <palantirJavaFormat>
                  <version>2.97.0</version>
                </palantirJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-Xmaxwarns</arg>
                <arg>1000</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.49.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.13.8</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -XepOpt:NullAway:OnlyNullMarked=true -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF -XepOpt:NullAway:OnlyNullMarked=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
