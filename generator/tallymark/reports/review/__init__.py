"""The review: whether a change earned its green. It compares two trees and stores nothing."""
