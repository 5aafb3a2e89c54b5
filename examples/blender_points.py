"""Instances Blender's objects on the points of a strew PLY. Each model takes the object or mesh that has its name.

    blender models.blend --python blender_points.py -- forest.ply
"""
import json
import sys

import bpy
import numpy
from mathutils import Quaternion

TYPES = {"double": "<f8", "float": "<f4", "int": "<i4", "ushort": "<u2"}


def read_points(path):
    """The models' names by number, and the points."""
    names, fields = {}, []
    with open(path, "rb") as file:
        for line in file:
            words = line.decode().rstrip().split(" ", 4)
            if words[0] == "end_header":
                break
            if words[0] == "property":
                fields.append((words[2], TYPES[words[1]]))
            elif words[:2] == ["comment", "model"] and words[3] == "name":
                names[int(words[2])] = json.loads(words[4])
        return names, numpy.frombuffer(file.read(), fields)


def create_mesh(name, points):
    """Blender has +Z up, so (x, y, z) becomes (x, -z, y), as it does in a model that it imports."""
    def columns(*keys):
        return numpy.column_stack([points[key] for key in keys])

    mesh = bpy.data.meshes.new(name)
    mesh.vertices.add(len(points))
    mesh.vertices.foreach_set("co", (columns("x", "z", "y") * (1, -1, 1)).ravel())
    turns = columns("orient_w", "orient_x", "orient_z", "orient_y") * (1, 1, -1, 1)
    vectors = {
        "Rotation": numpy.array([Quaternion(turn).to_euler() for turn in turns]),
        "Scale": columns("scale_x", "scale_z", "scale_y"),
    }
    for key, values in vectors.items():
        mesh.attributes.new(key, "FLOAT_VECTOR", "POINT").data.foreach_set("vector", values.ravel())
    mesh.attributes.new("rank", "FLOAT", "POINT").data.foreach_set("value", points["rank"].copy())
    return mesh


def create_nodes(model):
    """Geometry nodes that put `model` on each point."""
    tree = bpy.data.node_groups.new(model.name, "GeometryNodeTree")
    if bpy.app.version < (4, 0):
        tree.inputs.new("NodeSocketGeometry", "Geometry")
        tree.outputs.new("NodeSocketGeometry", "Geometry")
    else:
        tree.interface.new_socket("Geometry", in_out="INPUT", socket_type="NodeSocketGeometry")
        tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")

    def node(kind, x, y):
        made = tree.nodes.new(kind)
        made.location = (x, y)
        return made

    instancer = node("GeometryNodeInstanceOnPoints", 0, 0)
    source = node("GeometryNodeObjectInfo", -250, -100)
    source.inputs["Object"].default_value = model
    tree.links.new(node("NodeGroupInput", -250, 0).outputs[0], instancer.inputs["Points"])
    tree.links.new(source.outputs["Geometry"], instancer.inputs["Instance"])
    for key, y in (("Rotation", -350), ("Scale", -500)):
        attribute = node("GeometryNodeInputNamedAttribute", -250, y)
        attribute.data_type = "FLOAT_VECTOR"
        attribute.inputs["Name"].default_value = key
        tree.links.new(attribute.outputs[0], instancer.inputs[key])
    tree.links.new(instancer.outputs[0], node("NodeGroupOutput", 250, 0).inputs[0])
    return tree


def find_model(name):
    """In an imported GLB of plain nodes, the object with a model's name is an empty, but a mesh has that name too."""
    model = bpy.data.objects.get(name)
    if model and model.type != "EMPTY":
        return model
    return bpy.data.objects.new(name, bpy.data.meshes[name]) if name in bpy.data.meshes else None


def add_instances(path):
    names, points = read_points(path)
    models = {number: find_model(names[number]) for number in numpy.unique(points["model"])}
    missing = [names[number] for number, model in models.items() if not model]
    if missing:
        raise LookupError(f"{path} needs objects or meshes with these names: {missing}")
    for number, model in models.items():
        name = f"{names[number]} instances"
        holder = bpy.data.objects.new(name, create_mesh(name, points[points["model"] == number]))
        holder.modifiers.new("strew", "NODES").node_group = create_nodes(model)
        bpy.context.scene.collection.objects.link(holder)


add_instances(sys.argv[-1])
