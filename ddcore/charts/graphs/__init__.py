"""Diagrams from data: computation graphs, trees and neural networks."""
