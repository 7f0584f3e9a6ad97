<?xml version="1.0"?>
<!-- A crane: a turret on a heavy base, a boom, and a sliding ram with a ball at its end. -->
<robot name="crane">
  <link name="base">
    <inertial><mass value="40"/><inertia ixx="4" iyy="4" izz="6" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><box size="1 1 0.3"/></geometry></collision>
  </link>
  <link name="turret">
    <inertial><mass value="5"/><inertia ixx="0.2" iyy="0.2" izz="0.1" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><cylinder radius="0.15" length="0.5"/></geometry></collision>
  </link>
  <link name="boom">
    <inertial>
      <origin xyz="0.5 0 0"/><mass value="2"/>
      <inertia ixx="0.01" iyy="0.17" izz="0.17" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision><origin xyz="0.5 0 0"/><geometry><box size="1 0.1 0.1"/></geometry></collision>
  </link>
  <link name="ram">
    <inertial><mass value="1"/><inertia ixx="0.01" iyy="0.01" izz="0.01" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><sphere radius="0.12"/></geometry></collision>
  </link>
  <joint name="slew" type="continuous">
    <parent link="base"/><child link="turret"/><origin xyz="0 0 0.42"/><axis xyz="0 0 1"/>
  </joint>
  <joint name="luff" type="revolute">
    <parent link="turret"/><child link="boom"/><origin xyz="0 0 0.25"/><axis xyz="0 1 0"/>
    <limit lower="-1" upper="1" effort="200" velocity="3"/>
  </joint>
  <joint name="reach" type="prismatic">
    <parent link="boom"/><child link="ram"/><origin xyz="1.1 0 0"/><axis xyz="1 0 0"/>
    <limit lower="0" upper="0.4" effort="100" velocity="1"/>
  </joint>
</robot>
